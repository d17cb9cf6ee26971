/* Read before zstd_compress.c in the build for WebAssembly, where size matters. That file refers to every way that zstd
 * has to compress, so the linker would keep them all. Ironstep asks only for the strategies dfast, lazy and btopt, with
 * no dictionary, no long-distance matching and no target size for a block.
 *
 * Each name here becomes a weak reference that nothing defines, so calling it would trap. What is written is the same,
 * and so is what can be read. */
#define PRAGMA_OF(words) _Pragma(#words)
#define LEAVE_OUT(name) PRAGMA_OF(redefine_extname ZSTD_##name unused_##name) PRAGMA_OF(weak ZSTD_##name)
#define LEAVE_OUT_BLOCKS(kind) LEAVE_OUT(compressBlock_##kind) LEAVE_OUT(compressBlock_##kind##_row)
#define LEAVE_OUT_DICTIONARIES_OF(strategy)                                                                            \
    LEAVE_OUT_BLOCKS(strategy##_dictMatchState) LEAVE_OUT_BLOCKS(strategy##_dedicatedDictSearch)
#define LEAVE_OUT_STRATEGY(strategy)                                                                                   \
    LEAVE_OUT_BLOCKS(strategy) LEAVE_OUT_BLOCKS(strategy##_extDict) LEAVE_OUT_DICTIONARIES_OF(strategy)

LEAVE_OUT_STRATEGY(fast)
LEAVE_OUT_STRATEGY(greedy)
LEAVE_OUT_STRATEGY(lazy2)
LEAVE_OUT_STRATEGY(btlazy2)
LEAVE_OUT_STRATEGY(btultra)
LEAVE_OUT_STRATEGY(btultra2)

LEAVE_OUT_DICTIONARIES_OF(doubleFast)
LEAVE_OUT_DICTIONARIES_OF(lazy)
LEAVE_OUT_DICTIONARIES_OF(btopt)
LEAVE_OUT(fillHashTable)
LEAVE_OUT(fillDoubleHashTable)
LEAVE_OUT(dedicatedDictSearch_lazy_loadDictionary)

LEAVE_OUT(ldm_generateSequences)
LEAVE_OUT(ldm_blockCompress)
LEAVE_OUT(ldm_fillHashTable)

LEAVE_OUT(compressSuperBlock)
