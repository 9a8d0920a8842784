/* Runs independent tasks on several threads. */
#pragma once

#include <stddef.h>

/* `worker` is below the number of jobs, and no two tasks run with the same one at once: use it
 * to index per-thread state. */
typedef void ParallelTask(void *context, size_t index, size_t worker);

/* Calls `task` for each index below `count`, started in rising order, and returns when all are
 * done. The calling thread is worker 0. */
void parallel_for(size_t jobs, size_t count, ParallelTask *task, void *context);

/* How many processors this process may use. */
size_t parallel_cores(void);

/* Put last in a struct of per-worker state, so that neighbours share no cache line. */
#define CACHE_LINE_GAP char cache_line_gap[64]
