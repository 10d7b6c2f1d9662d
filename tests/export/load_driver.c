// Usage: load_driver.exe DLL...  Lets Windows' loader load each keyboard driver, and calls its export.
// Prints a line for each: the name in its resources, its address, what the export returned, and its memory.
#include <stdio.h>
#include <windows.h>

static void print_bytes(const void *start, size_t size) {
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)start)[i]);
}

int main(int count, char **names) {
    // None is ever freed, so all but the first find their address taken and are moved.
    for (int i = 1; i < count; i++) {
        HMODULE driver = LoadLibraryA(names[i]);
        void *(*descriptor)(void) = driver ? (void *)GetProcAddress(driver, "KbdLayerDescriptor") : NULL;
        if (!descriptor) return 1;
        WCHAR title[256];
        print_bytes(title, sizeof(WCHAR) * LoadStringW(driver, 1000, title, ARRAYSIZE(title)));
        printf(" %p %p ", driver, descriptor());
        IMAGE_NT_HEADERS *headers = (void *)((char *)driver + ((IMAGE_DOS_HEADER *)driver)->e_lfanew);
        print_bytes(driver, headers->OptionalHeader.SizeOfImage);
        printf("\n");
    }
    return 0;
}
