package live_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/layerstest"
)

const callPrefix = "toolu_"

// serveModel stands in for the Messages API on the jail's loopback. The "model"
// attempts the calls, one a turn.
func serveModel(calls []layerstest.Call) *httptest.Server {
	var turns, replies atomic.Int32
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
			if turn := int(turns.Add(1)) - 1; turn < len(calls) {
				block = fmt.Sprintf(`{"type":"tool_use","id":"%s%d","name":%q,"input":{}}`, callPrefix, turn, calls[turn].Tool)
				delta = `{"type":"input_json_delta","partial_json":` + jsondoc.Quote(string(calls[turn].Input)) + `}`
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
