/* Puts the markup, the style, the scripts and the data in one file. */
#ifndef CLI_COMMANDS_VIEW_PAGE_H
#define CLI_COMMANDS_VIEW_PAGE_H

#include "cli/text/text.h"

/* `data` goes in compressed and as base64, so no name in it can ever be read as markup. */
void view_page_build(const text_buffer *data, text_buffer *page);

#endif
