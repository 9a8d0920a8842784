/* Preloaded into the program under test, to stop it at its Nth change to the disk.
 * INTERRUPT_AT is N. INTERRUPT_WITH is "kill", or "full" to fail from then on as a full disk. */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static long steps;

static bool is_due(void) {
    const char *at = getenv("INTERRUPT_AT");
    return at && ++steps >= strtol(at, NULL, 10);
}

static int interrupt(void) {
    const char *with = getenv("INTERRUPT_WITH");
    if (with && strcmp(with, "kill") == 0)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int descriptor, const void *bytes, size_t len) {
    struct stat about;
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode) || !is_due())
        return syscall(SYS_write, descriptor, bytes, len);
    syscall(SYS_write, descriptor, bytes, len / 2);
    return interrupt();
}

int renameat(int from, const char *old, int to, const char *new) {
    return is_due() ? interrupt() : renameat2(from, old, to, new, 0);
}

int fsync(int descriptor) {
    (void)descriptor;
    return is_due() ? interrupt() : 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
