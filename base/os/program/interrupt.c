#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/os/program/interrupt.h"

#include "base/compiler.h"
#include "base/os/program/threads.h"
#include "base/os/wide_path.h"

#ifdef __wasi__

void os_interrupt_tidy_with(void (*tidy)(void))
{
    (void)tidy;
}

void os_interrupt_hold(void)
{
}

void os_interrupt_release(void)
{
}

void os_interrupt_count_requests(void)
{
}

int os_interrupt_requests(void)
{
    return 0;
}

#else

#include <signal.h>

static void (*volatile tidy_up)(void);
static volatile sig_atomic_t counting, requests;

/* Whether the process is to end. The lock is then kept, so that no thread undoes the tidying. A thread that holds it
 * has these signals blocked, so a handler never waits for its own thread. */
static bool take_request(void)
{
    if (counting) {
        requests = requests ? 2 : 1;
        return false;
    }
    os_lock_take(OS_LOCK_INTERRUPT);
    if (tidy_up) {
        tidy_up();
    }
    return true;
}

#ifdef _WIN32

/* Windows calls it on a thread of its own, and ends the process if it returns FALSE. */
static BOOL WINAPI on_request(DWORD kind)
{
    (void)kind;
    return !take_request();
}

static void catch_requests(bool even_if_ignored)
{
    static bool caught;
    (void)even_if_ignored;
    caught = caught || SetConsoleCtrlHandler(on_request, TRUE);
}

void os_interrupt_hold(void)
{
    os_lock_take(OS_LOCK_INTERRUPT);
}

void os_interrupt_release(void)
{
    os_lock_release(OS_LOCK_INTERRUPT);
}

#else

#include <unistd.h>

#ifdef IRON_NO_THREADS
#define pthread_sigmask sigprocmask
#endif

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static void mask_signals(int how)
{
    sigset_t set;
    (void)sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        (void)sigaddset(&set, stop_signals[i]);
    }
    (void)pthread_sigmask(how, &set, NULL);
}

/* Dying of the signal, and not merely exiting, tells a shell to stop the script too. */
static void on_request(int number)
{
    if (take_request()) {
        sigset_t only;
        (void)sigemptyset(&only);
        (void)sigaddset(&only, number);
        (void)signal(number, SIG_DFL);
        (void)raise(number);
        (void)pthread_sigmask(SIG_UNBLOCK, &only, NULL);
        _exit(128 + number); /* the first process of a container does not die of its own signal */
    }
}

/* nohup ignores SIGHUP, which must stay so. A script ignores SIGINT for what it runs in the background, and may still
 * send that to ask a match to end. */
static void catch_requests(bool even_if_ignored)
{
    struct sigaction action = {.sa_handler = on_request, .sa_flags = SA_RESTART};
    (void)sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction before;
        bool ignored = sigaction(stop_signals[i], NULL, &before) == 0 && before.sa_handler == SIG_IGN;
        if (!ignored || (even_if_ignored && stop_signals[i] != SIGHUP)) {
            (void)sigaction(stop_signals[i], &action, NULL);
        }
    }
}

void os_interrupt_hold(void)
{
    mask_signals(SIG_BLOCK);
    os_lock_take(OS_LOCK_INTERRUPT);
}

void os_interrupt_release(void)
{
    os_lock_release(OS_LOCK_INTERRUPT);
    mask_signals(SIG_UNBLOCK);
}

#endif

void os_interrupt_tidy_with(void (*tidy)(void))
{
    tidy_up = tidy;
    catch_requests(false);
}

void os_interrupt_count_requests(void)
{
    counting = 1;
    catch_requests(true);
}

int os_interrupt_requests(void)
{
    return requests;
}

#endif
