/* Rust's standard library imports this function, which Wine 8 lacks. Without it every program
   exits with 53, and says nothing. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
