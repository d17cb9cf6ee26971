/* What a build is for and was made by, in words for people, such as "x86_64 linux gcc 12.2". */
#ifndef BASE_OS_PLATFORM_H
#define BASE_OS_PLATFORM_H

#if defined(__x86_64__) || defined(_M_X64)
#define OS_PROCESSOR "x86_64"
#elif defined(__i386__) || defined(_M_IX86)
#define OS_PROCESSOR "i686"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define OS_PROCESSOR "aarch64"
#elif defined(__arm__)
#define OS_PROCESSOR "arm"
#elif defined(__s390x__)
#define OS_PROCESSOR "s390x"
#elif defined(__wasm__)
#define OS_PROCESSOR "wasm"
#else
#define OS_PROCESSOR "other"
#endif

#if defined(_WIN32)
#define OS_SYSTEM "windows"
#elif defined(__APPLE__)
#define OS_SYSTEM "apple"
#elif defined(__linux__)
#define OS_SYSTEM "linux"
#elif defined(__wasi__)
#define OS_SYSTEM "wasi"
#else
#define OS_SYSTEM "other"
#endif

#define OS_QUOTE(text) #text
#define OS_VERSION_TEXT(major, minor) OS_QUOTE(major) "." OS_QUOTE(minor)

#if defined(__clang__)
#define OS_COMPILER "clang " OS_VERSION_TEXT(__clang_major__, __clang_minor__)
#elif defined(__TINYC__)
#define OS_COMPILER "tcc"
#elif defined(__GNUC__)
#define OS_COMPILER "gcc " OS_VERSION_TEXT(__GNUC__, __GNUC_MINOR__)
#else
#define OS_COMPILER "other"
#endif

#define OS_PLATFORM OS_PROCESSOR " " OS_SYSTEM " " OS_COMPILER

#endif
