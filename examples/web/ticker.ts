/* A worker. A hidden tab gets no frames and few timers, but a worker's timers go on, and so must an online match. */
setInterval(() => postMessage(0), 8);
