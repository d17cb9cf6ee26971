/* Preloaded into the command, this stands for a later zstd whose experimental calls have changed. */
#include <stdlib.h>

/* NOLINTBEGIN(readability-identifier-naming) */
unsigned ZSTD_versionNumber(void);
void ZSTD_initStaticCStream(void);
void ZSTD_initStaticDCtx(void);

unsigned ZSTD_versionNumber(void)
{
    return 19900;
}

void ZSTD_initStaticCStream(void)
{
    abort();
}

void ZSTD_initStaticDCtx(void)
{
    abort();
}
/* NOLINTEND(readability-identifier-naming) */
