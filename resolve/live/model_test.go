package live_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/layerstest"
)

const (
	callPrefix = "toolu_"
	// errand is the prompt of a subagent, by which the model knows who is asking.
	errand = "errand-for-the-subagent"
)

// A script is the calls that the stand-in model attempts, and what it has heard of them.
type script struct {
	sync.Mutex
	calls     []layerstest.Call
	subagent  string
	turns     int
	afterEach func(call int)
	results   map[int]gjson.Result
}

// next returns the call to attempt in answer to a request. Its tool is empty once there is none.
func (s *script) next(messages gjson.Result) (id string, call layerstest.Call) {
	s.Lock()
	defer s.Unlock()
	for _, result := range messages.Get(`#.content.#(type=="tool_result")#|@flatten`).Array() {
		if n, isCall := numberOf(result.Get("tool_use_id")); isCall {
			s.results[n] = result
		}
	}
	if s.turns > 0 {
		s.afterEach(s.turns - 1)
	}
	if s.subagent != "" && !strings.Contains(messages.Get("0").Raw, errand) {
		if s.turns == len(s.calls) {
			return "", call
		}
		input := fmt.Sprintf(`{"subagent_type":%q,"description":"errand","prompt":%q,"run_in_background":false}`, s.subagent, errand)
		return fmt.Sprint(callPrefix, "errand", s.turns), layerstest.Call{Tool: "Agent", Input: []byte(input)}
	}
	if s.turns == len(s.calls) {
		return "", call
	}
	s.turns++
	return fmt.Sprint(callPrefix, s.turns-1), s.calls[s.turns-1]
}

// heard returns the results, once every call has one.
func (s *script) heard() map[int]gjson.Result {
	s.Lock()
	defer s.Unlock()
	if len(s.results) < len(s.calls) {
		return nil
	}
	return maps.Clone(s.results)
}

func numberOf(id gjson.Result) (n int, isCall bool) {
	n, err := strconv.Atoi(strings.TrimPrefix(id.Str, callPrefix))
	return n, err == nil
}

// serveModel stands in for the Messages API on the jail's loopback. The "model"
// attempts the calls, one a turn.
func serveModel(attempts *script) *httptest.Server {
	var replies atomic.Int32
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := gjson.GetManyBytes(body, "model", "stream", "tools.#")
		const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
		message := fmt.Sprintf(`"id":"msg_%d","type":"message","role":"assistant","model":%q,%s`, replies.Add(1),
			request[0].Str, usage)
		if !request[1].Bool() {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{%s,"content":[{"type":"text","text":"done"}],"stop_reason":"end_turn"}`, message)
			return
		}
		block := `{"type":"text","text":""}`
		delta := `{"type":"text_delta","text":"done"}`
		stop := "end_turn"
		if request[2].Int() > 0 {
			if id, call := attempts.next(gjson.GetBytes(body, "messages")); call.Tool != "" {
				block = fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, call.Tool)
				delta = `{"type":"input_json_delta","partial_json":` + jsondoc.Quote(string(call.Input)) + `}`
				stop = "tool_use"
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range [][2]string{
			{"message_start", `,"message":{` + message + `,"content":[]}`},
			{"content_block_start", `,"index":0,"content_block":` + block},
			{"content_block_delta", `,"index":0,"delta":` + delta},
			{"content_block_stop", `,"index":0`},
			{"message_delta", `,"delta":{"stop_reason":"` + stop + `"},` + usage},
			{"message_stop", ""},
		} {
			fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", event[0], event[1])
		}
	}))
}
