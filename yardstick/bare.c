/* What two pinned processes can do on this host with no library at all: the floor under the yardstick's cases.
 * Takes one case, and prints "case figure". README.md says what each is. */
#define _GNU_SOURCE
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { BATCHES = 9, LINE_TRIPS = 500000, SHIFT_BYTES = 48 << 20, WAKE_AT_BYTES = 1 << 20 };
static int rank, connection;
static _Atomic long *lines;
static char *out, *in;
static long work;
static volatile double sink;

static void require(int ok, const char *what) {
  if (!ok) perror(what), exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

/* Each rank writes a cache line of its own, and watches the other's. */
static void passLines(void) {
  static long turn;
  _Atomic long *mine = lines + 16 * rank, *theirs = lines + 16 * (1 - rank);
  for (int i = 0; i < LINE_TRIPS; i++) {
    turn++;
    if (rank == 0) atomic_store_explicit(mine, turn, memory_order_release);
    while (atomic_load_explicit(theirs, memory_order_acquire) != turn) {}
    if (rank == 1) atomic_store_explicit(mine, turn, memory_order_release);
  }
}

static void *sendAll(void *unused) {
  require(send(connection, out, SHIFT_BYTES, 0) == SHIFT_BYTES, "send");
  return unused;
}

/* Sleeps until a megabyte has come, so as to wake seldom. */
static void *receiveAll(void *unused) {
  for (int received = 0; received < SHIFT_BYTES;) {
    int left = SHIFT_BYTES - received, awaited = left < WAKE_AT_BYTES ? left : WAKE_AT_BYTES;
    setsockopt(connection, SOL_SOCKET, SO_RCVLOWAT, &awaited, sizeof awaited);
    poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, -1);
    ssize_t length = recv(connection, in + received, left, MSG_DONTWAIT);
    require(length > 0, "recv");
    received += length;
  }
  return unused;
}

static void compute(void) {
  double x = sink;
  for (long i = 0; i < work; i++) x = x * 0.999999 + 1;
  sink = x;
}

static void shiftWhileComputing(void) {
  pthread_t sender, receiver;
  pthread_create(&receiver, NULL, receiveAll, NULL);
  pthread_create(&sender, NULL, sendAll, NULL);
  compute();
  pthread_join(sender, NULL);
  pthread_join(receiver, NULL);
}

static double larger(double own) {
  double other;
  int awaited = 1;
  setsockopt(connection, SOL_SOCKET, SO_RCVLOWAT, &awaited, sizeof awaited);
  require(send(connection, &own, sizeof own, 0) == sizeof own, "send");
  require(recv(connection, &other, sizeof other, MSG_WAITALL) == sizeof other, "recv");
  return own > other ? own : other;
}

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

/* Of the slower rank's times. */
static double median(void (*step)(void)) {
  double each[BATCHES];
  for (int i = 0; i < BATCHES; i++) {
    larger(0);
    double start = now();
    step();
    each[i] = larger(now() - start);
  }
  qsort(each, BATCHES, sizeof *each, ascending);
  return each[BATCHES / 2];
}

static double overlap(void) {
  out = memset(malloc(SHIFT_BYTES), 1, SHIFT_BYTES);
  in = memset(malloc(SHIFT_BYTES), 2, SHIFT_BYTES);
  double transfer = median(shiftWhileComputing);
  work = 20000000;
  for (int i = 0; i < 2; i++) work = work * transfer / median(compute);
  double alone = median(compute);
  return median(shiftWhileComputing) / (alone > transfer ? alone : transfer);
}

static void pinToOwnCore(void) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  if (CPU_COUNT(&cores) < 2) fputs("bare needs two cores\n", stderr), exit(1);
  for (int core = 0, seen = 0; core < CPU_SETSIZE; core++) {
    if (CPU_ISSET(core, &cores) && seen++ != rank) CPU_CLR(core, &cores);
  }
  require(sched_setaffinity(0, sizeof cores, &cores) == 0, "sched_setaffinity");
}

static void startTwoRanks(void) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t length = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM, 0), dialled = socket(AF_INET, SOCK_STREAM, 0), on = 1;
  require(bind(listener, (struct sockaddr *)&address, length) == 0 && listen(listener, 1) == 0, "listen");
  getsockname(listener, (struct sockaddr *)&address, &length);
  require(connect(dialled, (struct sockaddr *)&address, length) == 0, "connect");
  int accepted = accept(listener, NULL, NULL);
  lines = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  rank = fork() == 0;
  if (rank == 1) prctl(PR_SET_PDEATHSIG, SIGKILL);
  connection = rank == 0 ? accepted : dialled;
  close(rank == 0 ? dialled : accepted);
  setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  pinToOwnCore();
}

int main(int argc, char **argv) {
  int line = argc == 2 && !strcmp(argv[1], "line");
  if (!line && (argc != 2 || strcmp(argv[1], "overlap"))) return fputs("usage: bare (line | overlap)\n", stderr), 2;
  startTwoRanks();
  double figure = line ? median(passLines) * 1e6 / LINE_TRIPS / 2 : overlap();
  if (rank == 0) printf("%s %.3f\n", argv[1], figure);
}
