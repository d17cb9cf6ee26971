#include "cli/text/console.h"

#include "base/os/program/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Threads print only while they hold the lock of jobs_run. */
static struct {
    bool stderr_is_terminal, results_to_stderr;
    int write_errno;
    size_t status_width;
    uint64_t progress_step;
} console;

int status_of(iron_result result)
{
    switch (result) {
    case IRON_OK:
        return STATUS_OK;
    case IRON_ERROR_DIVERGED:
        return STATUS_DIVERGED;
    case IRON_ERROR_ARGUMENT:
    case IRON_ERROR_RULES:
        return STATUS_USAGE;
    case IRON_ERROR_DAMAGED:
    case IRON_ERROR_INCOMPLETE:
        return STATUS_DAMAGED;
    case IRON_ERROR_UNSUPPORTED:
    case IRON_ERROR_LIMIT:
        return STATUS_UNSUPPORTED;
    default:
        return STATUS_IO;
    }
}

int status_worse(int first, int second)
{
    return first > second ? first : second;
}

static void add_formatted(text_buffer *text, const char *format, va_list values) PRINTF_LIKE(2, 0);
static void add_formatted(text_buffer *text, const char *format, va_list values)
{
    text_buffer raw = {0};
    text_format_list(&raw, format, values);
    text_add_printable(text, text_string(&raw));
    text_release(&raw);
}

void text_line(text_buffer *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_formatted(text, format, values);
    va_end(values);
    text_add(text, "\n");
}

void print_line(const char *format, ...)
{
    text_buffer line = {0};
    va_list values;
    va_start(values, format);
    add_formatted(&line, format, values);
    va_end(values);
    text_add(&line, "\n");
    print_text(&line);
    text_release(&line);
}

static void check_write(bool written)
{
    if (!written && console.write_errno == 0) {
        console.write_errno = errno ? errno : EIO;
    }
}

void print_text(text_buffer *text)
{
    status_line_clear();
    check_write(fwrite(text_string(text), 1, text->size, console.results_to_stderr ? stderr : stdout) == text->size);
    text_clear(text);
}

void print_to_stderr(void)
{
    console.results_to_stderr = true;
}

void print_flush(void)
{
    check_write(fflush(stdout) == 0);
}

bool print_failed(void)
{
    return console.write_errno != 0;
}

static void write_message(const char *prefix, const char *format, va_list values) PRINTF_LIKE(2, 0);
static void write_message(const char *prefix, const char *format, va_list values)
{
    text_buffer line = {0};
    text_add(&line, prefix);
    add_formatted(&line, format, values);
    text_add(&line, "\n");
    status_line_clear();
    print_flush(); /* so that a log of both streams is in order */
    (void)fputs(text_string(&line), stderr);
    text_release(&line);
}

void message(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_message("", format, values);
    va_end(values);
}

int fail(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_message("ironstep: ", format, values);
    va_end(values);
    return status;
}

int fail_with(const iron_error *error)
{
    return fail(status_of(error->result), "%s", error->message);
}

void status_line(const char *format, ...)
{
    if (!console.stderr_is_terminal) {
        return;
    }
    text_buffer line = {0};
    va_list values;
    va_start(values, format);
    add_formatted(&line, format, values);
    va_end(values);
    print_flush();
    (void)fprintf(stderr, "\r%-*s", (int)console.status_width, text_string(&line));
    (void)fflush(stderr);
    console.status_width = line.size;
    text_release(&line);
}

void status_line_clear(void)
{
    if (console.status_width > 0) {
        (void)fprintf(stderr, "\r%*s\r", (int)console.status_width, "");
        (void)fflush(stderr);
        console.status_width = 0;
    }
}

void progress_show(const char *noun, uint64_t done, uint64_t total)
{
    static const char full[] = "##############################";
    const int width = (int)sizeof full - 1;
    if (!console.stderr_is_terminal || total == 0) {
        return;
    }
    uint64_t step = (done < total ? done : total) * 200 / total;
    if (console.status_width == 0 || step != console.progress_step) {
        console.progress_step = step;
        status_line("[%-*.*s] %llu/%llu %s", width, (int)step * width / 200, full, (unsigned long long)done,
                    (unsigned long long)total, noun);
    }
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

void console_open(void)
{
    os_prepare_streams();
    console.stderr_is_terminal = os_stderr_is_terminal();
}

int console_close(int status)
{
    status_line_clear();
    print_flush();
    if (!print_failed()) {
        return status;
    }
    /* A reader such as head that has seen enough needs no message. */
    return console.write_errno == EPIPE ? STATUS_IO
                                        : fail(STATUS_IO, "cannot write the output: %s", strerror(console.write_errno));
}
