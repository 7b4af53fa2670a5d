// A child forked after the first HIP call, which makes none itself, can exit.
#include "../case.h"
#include <sys/wait.h>
#include <unistd.h>

__global__ void add(int *p) { p[threadIdx.x]++; }

int main() {
  int *p = zeros<int>(32), ended = 0;
  for (int i = 0; i < 20; i++) {
    add<<<1, 32>>>(p);
#ifdef WAIT_FIRST
    finish();
#endif
    pid_t child = fork();
    if (!child) {
      alarm(1); // Ends a child that hangs.
      exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    ended += status == 0;
  }
  printf("%d of 20 children exited\n", ended);
  show(p, 1);
}
