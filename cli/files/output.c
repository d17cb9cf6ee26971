#include "cli/files/output.h"

#include "base/os/output.h"
#include "base/os/program/folder.h"
#include "base/os/program/interrupt.h"
#include "cli/files/input.h"
#include "cli/text/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct output_file {
    os_output file;
    unsigned flags;
    bool shares_console;
    iron_error failure;    /* the first */
    text_buffer last_word; /* what Ctrl-C says of a recording that it leaves */
    output_file *next;
};

/* The outputs that have made a file. It changes only while interrupts are held. */
static output_file *unfinished;

static void tidy_on_interrupt(void)
{
    for (const output_file *output = unfinished; output; output = output->next) {
        if (output->file.replacing) {
            os_remove(output->file.written);
        } else {
            (void)os_write(OS_STDERR, output->last_word.bytes, output->last_word.size);
        }
    }
}

void outputs_watch_for_interrupt(void)
{
    os_interrupt_tidy_with(tidy_on_interrupt);
}

void outputs_abandon(void)
{
    os_interrupt_hold();
    for (const output_file *output = unfinished; output; output = output->next) {
        os_remove(output->file.written);
    }
}

/* ---- Refusing ---- */

iron_result output_spares_inputs(const char *path, iron_error *error)
{
    const char *input = input_file_at(path);
    if (!input) {
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_ARGUMENT,
                     "the output %s would replace %s, which it is made from; choose another name", path, input);
}

/* The system would let the superuser replace a read-only file, and a container often has no other user. */
static iron_result check_replaceable(const char *path, unsigned flags, iron_error *error)
{
    if (!(flags & OUTPUT_IN_PLACE) && output_spares_inputs(path, error) != IRON_OK) {
        return error->result;
    }
    os_kind kind = os_path_kind(path);
    if (kind == OS_FOLDER) {
        return error_set(error, IRON_ERROR_IO, "cannot write %s: %s", path, strerror(EISDIR));
    }
    if (kind == OS_FILE && os_path_is_read_only(path)) {
        return error_set(error, IRON_ERROR_IO, "cannot write %s: it is read-only (%s)", path, os_reason(EACCES));
    }
    return IRON_OK;
}

/* ---- Writing ---- */

/* The open descriptor that `path` leads to: by a name such as /dev/stdout, or because the shell sent one there. */
static int descriptor_at(const char *path)
{
    char target[OS_PATH_SIZE];
    int named = OS_NO_FILE;
    os_identity there;
    os_identity sent_to;
    if (os_path_follow(path, target, &named) && named == OS_NO_FILE && os_path_kind(path) == OS_FILE &&
        os_path_identity(path, &there)) {
        for (int stream = OS_STDOUT; stream <= OS_STDERR; stream++) {
            if (os_file_identity(stream, &sent_to) && os_identity_equal(sent_to, there)) {
                return stream;
            }
        }
    }
    return named;
}

static iron_result start_writing(output_file *output, const char *path, iron_error *error)
{
    unsigned flags = (output->flags & OUTPUT_RECORDING ? OS_OUTPUT_LIVE : 0U) |
                     (output->flags & OUTPUT_SECRET ? OS_OUTPUT_SECRET : 0U);
    int descriptor = output->flags & OUTPUT_IN_PLACE ? OS_NO_FILE : descriptor_at(path);
    if (descriptor != OS_NO_FILE) {
        output->shares_console = true;
        if (descriptor == OS_STDOUT && !(output->flags & OUTPUT_LINES)) {
            print_to_stderr();
        }
        return os_output_attach(&output->file, path, descriptor, error);
    }
    /* Opening a pipe waits for its reader, and Ctrl-C must work meanwhile. */
    if (os_path_kind(path) == OS_DEVICE) {
        return os_output_open(&output->file, path, flags, error);
    }
    os_interrupt_hold();
    iron_result result = os_output_open(&output->file, path, flags, error);
    if (output->file.created) {
        output->next = unfinished;
        unfinished = output;
    }
    os_interrupt_release();
    return result;
}

/* Ends the holding of interrupts. Once its file is settled another output may take the name, so it is unlisted first.
 */
static void release_settled(output_file *output)
{
    for (output_file **link = &unfinished; *link; link = &(*link)->next) {
        if (*link == output) {
            *link = output->next;
            break;
        }
    }
    os_interrupt_release();
    text_release(&output->last_word);
    free(output);
}

iron_result output_open(const char *path, unsigned flags, output_file **output, iron_error *error)
{
    *output = NULL;
    if (check_replaceable(path, flags, error) != IRON_OK) {
        return error->result;
    }
    output_file *opened = allocate(1, sizeof *opened);
    opened->flags = flags;
    if (flags & OUTPUT_RECORDING) {
        text_line(&opened->last_word,
                  "ironstep: interrupted; %s holds the recording so far, and 'ironstep repair' closes it", path);
    }
    if (start_writing(opened, path, error) != IRON_OK) {
        output_discard(opened);
        return error->result;
    }
    *output = opened;
    return IRON_OK;
}

static iron_result failure_of(const output_file *output, iron_error *error)
{
    if (output->failure.result != IRON_OK && error) {
        *error = output->failure;
    }
    return output->failure.result;
}

iron_result output_write(void *output, const void *bytes, size_t size, iron_error *error)
{
    output_file *self = output;
    if (self->shares_console) {
        print_flush();
    }
    if (self->failure.result == IRON_OK) {
        (void)os_output_write(&self->file, bytes, size, &self->failure);
    }
    return failure_of(self, error);
}

iron_result output_commit(output_file *output, iron_error *error)
{
    /* The command may have read more files since the output was opened. */
    bool whole = output->failure.result == IRON_OK &&
                 check_replaceable(output->file.path, output->file.replacing ? output->flags : OUTPUT_IN_PLACE,
                                   &output->failure) == IRON_OK &&
                 os_output_close(&output->file, &output->failure) == IRON_OK;
    os_interrupt_hold();
    if (whole) {
        (void)os_output_commit(&output->file, &output->failure);
    }
    os_output_abandon(&output->file, false);
    iron_result result = failure_of(output, error);
    release_settled(output);
    return result;
}

void output_discard(output_file *output)
{
    if (output) {
        os_interrupt_hold();
        os_output_abandon(&output->file, false);
        release_settled(output);
    }
}

void output_keep(output_file *output)
{
    if (output->file.created) {
        message("ironstep: %s holds the recording so far, and 'ironstep repair' closes it", output->file.written);
    }
    (void)os_close(output->file.file);
    os_interrupt_hold();
    release_settled(output);
}

iron_result file_write(const char *path, unsigned flags, const void *bytes, size_t size, iron_error *error)
{
    output_file *output = NULL;
    iron_result result = output_open(path, flags, &output, error);
    if (!output) {
        return result;
    }
    (void)output_write(output, bytes, size, error);
    return output_commit(output, error);
}

int text_deliver(text_buffer *text, const char *path)
{
    iron_error error;
    int status = STATUS_OK;
    if (!path) {
        print_text(text);
    } else if (file_write(path, OUTPUT_LINES, text_string(text), text->size, &error) != IRON_OK) {
        status = fail_with(&error);
    }
    text_release(text);
    return status;
}

/* A pipe is left alone, since its reader would take the closing for the end. */
iron_result output_probe(const char *path, iron_error *error)
{
    output_file *trial = NULL;
    iron_result result = os_path_kind(path) == OS_DEVICE ? IRON_OK : output_open(path, OUTPUT_LINES, &trial, error);
    output_discard(trial);
    return result;
}

const char *const desync_endings[] = {".txt", "-first.replay", "-second.replay", NULL};

/* Only the library can write these files, so they are checked first, and Ctrl-C waits until they are whole. */
iron_result output_desync(const iron_session *session, const char *prefix, iron_error *error)
{
    iron_result result = IRON_OK;
    for (const char *const *ending = desync_endings; *ending && result == IRON_OK; ending++) {
        char *path = string_format("%s%s", prefix, *ending);
        result = output_probe(path, error);
        free(path);
    }
    if (result == IRON_OK) {
        os_interrupt_hold();
        result = iron_session_save_desync(session, prefix, error);
        os_interrupt_release();
    }
    return result;
}

/* Each side has the whole of its own replay, and of the other's only what could be sent. So the first's is put back. */
iron_result output_desync_of_sides(const iron_session *first, const iron_session *second, const char *prefix,
                                   iron_error *error)
{
    char *path = string_format("%s-first.replay", prefix);
    text_buffer replay = {0};
    iron_result result = output_desync(first, prefix, error);
    if (result == IRON_OK && os_path_kind(path) == OS_FILE) {
        result = file_peek(path, SIZE_MAX, &replay, error);
    }
    result = result == IRON_OK ? output_desync(second, prefix, error) : result;
    if (result == IRON_OK && replay.size > 0) {
        result = file_write(path, OUTPUT_PLAIN, replay.bytes, replay.size, error);
    }
    text_release(&replay);
    free(path);
    return result;
}

bool desync_has_replays(const char *prefix)
{
    bool present = true;
    for (const char *const *ending = desync_endings; *ending && present; ending++) {
        char *path = string_format("%s%s", prefix, *ending);
        present = os_path_kind(path) == OS_FILE;
        free(path);
    }
    return present;
}

/* ---- Names and folders ---- */

static bool stem_is_used(const char *stem, const char *const *endings)
{
    bool used = false;
    for (; *endings && !used; endings++) {
        char *path = string_format("%s%s", stem, *endings);
        used = os_path_kind(path) == OS_FILE;
        free(path);
    }
    return used;
}

char *unused_stem(const char *stem, const char *const *endings)
{
    char *numbered = string_copy(stem);
    for (unsigned number = 2; stem_is_used(numbered, endings); number++) {
        free(numbered);
        numbered = string_format("%s-%u", stem, number);
    }
    return numbered;
}

iron_result folder_create(const char *path, iron_error *error)
{
    char *prefix = string_copy(path);
    os_path_use_slashes(prefix);
    for (char *at = prefix; *at; at++) {
        if (at > prefix && *at == '/') {
            *at = '\0';
            (void)os_folder_make(prefix);
            *at = '/';
        }
    }
    free(prefix);
    if (os_folder_make(path)) {
        return IRON_OK;
    }
    int cause = errno;
    return os_path_kind(path) == OS_FOLDER
               ? IRON_OK
               : error_set(error, IRON_ERROR_IO, "cannot make the folder %s: %s", path, os_reason(cause));
}
