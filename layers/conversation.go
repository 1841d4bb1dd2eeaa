package layers

// A Conversation is a Claude Code session in the project.
type Conversation struct{}

func (g *Gate) readConversations(*Stack) []Conversation { return nil }

func (g *Gate) transcriptRelease(*Stack) Release { return 0 }
