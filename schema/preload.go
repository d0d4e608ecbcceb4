package schema

// Preload decodes what checking any settings file needs. A caller with other work can run it on another thread.
func Preload() {
	decode("{}", new(Key)) // the decoder's first look at this type takes longer than any key
	loadTools()
	variableTable()
	Settings.Lookup("hooks")
	eventTable()
	models()
	ProgramNamed("git")
}
