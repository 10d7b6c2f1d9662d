// Written by kbopt, for the two scripts beside it. It answers 10 if a driver has this layout's title, and 11 if not.
var file = new ActiveXObject("Scripting.FileSystemObject").GetFile(WScript.Arguments(0));
var FOR_READING = 1, AS_UTF_16 = -1;
var text = file.OpenAsTextStream(FOR_READING, AS_UTF_16).Read(file.Size / 2);
WScript.Quit(text.indexOf("\u0000" + <description> + "\u0000") >= 0 ? 10 : 11);
