// Prints what each state gives within a kernel: a hash of exact results, and some of the others.
#include <curand_kernel.h>

#include <cstdio>
#include <type_traits>

struct Record {
  unsigned exact = 0, counts[3];
  float near[6];
  template <class T> __device__ void add(T value) {
    unsigned words[sizeof value / 4];
    memcpy(words, &value, sizeof value);
    for (unsigned word : words) exact = exact * 16777619 ^ word;
  }
};

template <class State> __device__ void draw(State &state, Record &record) {
  for (int i = 0; i < 5; i++) record.add(curand(&state)), record.add(curand_uniform(&state)), record.add(curand_uniform_double(&state));
  skipahead(1000003u, &state), record.add(curand(&state));
  record.near[0] = curand_normal(&state), record.near[1] = curand_normal(&state), record.near[2] = curand_normal_double(&state);
  record.near[3] = curand_log_normal(&state, 0.5f, 0.25f), record.near[4] = curand_log_normal_double(&state, 0.5, 0.25);
  double lambda = 9;
  for (unsigned &count : record.counts) count = curand_poisson(&state, lambda), lambda *= 30;
}

template <class State> __global__ void pseudo(Record *records) {
  unsigned long long i = threadIdx.x;
  State state;
  Record record;
  curand_init(i * 0x9e3779b97f4a7c15, i * i << 9 * i, i << 11 * i, &state);
  draw(state, record);
  skipahead_sequence(i + 3, &state), record.add(curand(&state));
  record.near[5] = curand_normal2(&state).y + curand_normal2_double(&state).x;
  if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
    record.add(curand4(&state)), record.add(curand_uniform4(&state)), record.add(curand_uniform2_double(&state));
    record.near[5] += curand_normal4(&state).w + curand_normal4_double(&state).z, record.add(curand_poisson4(&state, 5));
  }
  records[i] = record;
}

template <class State, class Directions> __global__ void quasi(Record *records, Directions *directions) {
  State state;
  Record record;
  curand_init(directions[threadIdx.x], 77 * threadIdx.x + 1, &state);
  draw(state, record), record.near[5] = 0;
  records[threadIdx.x] = record;
}

constexpr int threads = 5;
Record *records;

void show(const char *name) {
  cudaDeviceSynchronize();
  for (Record *it = records; it < records + threads; it++) {
    std::printf("%s %08x %u %u %u", name, it->exact, it->counts[0], it->counts[1], it->counts[2]);
    for (float value : it->near) std::printf(" %.3f", value);
    std::puts("");
  }
}

template <class State, class Directions> void showQuasi(const char *name, curandStatus_t get(Directions **, curandDirectionVectorSet_t), curandDirectionVectorSet_t set) {
  Directions *all, *some;
  get(&all, set), cudaMalloc(&some, threads * sizeof *some), cudaMemcpy(some, all + 19990, threads * sizeof *some, cudaMemcpyHostToDevice);
  quasi<State><<<1, threads>>>(records, some), show(name);
}

int main() {
  cudaMallocManaged(&records, threads * sizeof(Record));
  pseudo<curandState><<<1, threads>>>(records), show("xorwow");
  pseudo<curandStateMRG32k3a><<<1, threads>>>(records), show("mrg");
  pseudo<curandStatePhilox4_32_10_t><<<1, threads>>>(records), show("philox");
  showQuasi<curandStateSobol32>("sobol32", curandGetDirectionVectors32, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  showQuasi<curandStateSobol64>("sobol64", curandGetDirectionVectors64, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}
