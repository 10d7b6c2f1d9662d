// Stands in for PowerShell, which Wine lacks. It runs a script's copy as an administrator's window would: with the
// rights, and without the network drive N:.
#include <stdlib.h>
#include <windows.h>

int main(void) {
    SetCurrentDirectoryA("C:\\");
    DeleteFileA("C:\\windows\\system32\\kbopt-rights");
    if (!MoveFileA("C:\\share", "C:\\away") || GetFileAttributesA("N:\\install.cmd") != INVALID_FILE_ATTRIBUTES) return 1;
    int status = system("call \"%kbopt_copy%\\run.cmd\" /elevated >\"%kbopt_copy%\\said.txt\"");
    MoveFileA("C:\\away", "C:\\share");
    return status ? 0 : 10;
}
