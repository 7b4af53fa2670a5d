// Prints what each generator gives for a series of calls: a hash of exact results, and some of the others.
#include "checks.h"

#include <curand.h>

#include <sstream>

bool onHost;

template <class T, class Generate> void show(size_t count, Generate generate) {
  std::vector<T> values(count);
  T *memory = values.data();
  if (!onHost) cudaMalloc(&memory, count * sizeof(T));
  int status = generate(memory, count);
  if (!onHost) cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost), cudaFree(memory);
  uint32_t hash = 0;
  for (size_t i = 0; i < count * sizeof(T); i++) hash = hash * 16777619 ^ reinterpret_cast<uint8_t *>(values.data())[i];
  if (status) std::printf(" !%d", status);
  else if (std::is_integral_v<T> || generate(nullptr, 0) == -1) std::printf(" %08x", hash);
  else std::printf(" %.3f,%.3f", double(values[0]), double(values.back()));
}

// Each word is a letter for a function, and its argument.
void run(const char *name, curandRngType_t type, const std::string &calls) {
  curandGenerator_t generator;
  (onHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
  std::printf("%s %s:", name, calls.c_str());
  std::istringstream words(calls);
  char letter;
  for (unsigned long long number; words >> letter >> number;) {
    auto exact = [&](auto function) { return [=](auto output, size_t count) { return count ? int(function(generator, output, count)) : -1; }; };
    auto near = [&](auto function) { return [=](auto output, size_t count) { return count ? int(function(generator, output, count, 0.5, 0.75)) : 0; }; };
    int status = letter == 's'   ? curandSetPseudoRandomGeneratorSeed(generator, number)
                 : letter == 'o' ? curandSetGeneratorOffset(generator, number)
                 : letter == 'r' ? curandSetGeneratorOrdering(generator, curandOrdering_t(number))
                 : letter == 'm' ? curandSetQuasiRandomGeneratorDimensions(generator, number)
                                 : 0;
    if (status) std::printf(" !%d", status);
    if (letter == 'i') show<unsigned>(number, exact(curandGenerate));
    if (letter == 'I') show<unsigned long long>(number, exact(curandGenerateLongLong));
    if (letter == 'u') show<float>(number, exact(curandGenerateUniform));
    if (letter == 'U') show<double>(number, exact(curandGenerateUniformDouble));
    if (letter == 'n') show<float>(number, near(curandGenerateNormal));
    if (letter == 'N') show<double>(number, near(curandGenerateNormalDouble));
    if (letter == 'l') show<float>(number, near(curandGenerateLogNormal));
    if (letter == 'L') show<double>(number, near(curandGenerateLogNormalDouble));
  }
  std::puts("");
  curandDestroyGenerator(generator);
}

// These counts are not NVIDIA's, so only their mean and variance are checked.
void poisson(curandRngType_t type, double lambda) {
  curandGenerator_t generator;
  Array<unsigned> counts(20000);
  OK(curandCreateGenerator(&generator, type)), OK(curandGeneratePoisson(generator, counts, 20000, lambda));
  double mean = 0, variance = 0;
  for (Number count : counts.download()) mean += count.real() / 20000, variance += std::pow(count.real() - lambda, 2) / 20000;
  setContext(type, lambda), expect(std::abs(mean - lambda) < 0.03 * std::sqrt(lambda) && std::abs(variance / lambda - 1) < 0.06, "Poisson");
}

int main(int count, char **) {
  onHost = count > 1;
  for (auto [name, type] : {std::pair{"xorwow", CURAND_RNG_PSEUDO_DEFAULT}, {"mrg", CURAND_RNG_PSEUDO_MRG32K3A}, {"philox", CURAND_RNG_PSEUDO_PHILOX4_32_10}, {"twister", CURAND_RNG_PSEUDO_MTGP32}})
    for (auto calls : {"i8 i300001 i7", "s1234 u300001 u5", "s81985529216486895 U300001 U5 i3", "s7 n6 n300000 N300000 l4 L4 i9", "s7 i5 U3 n4 i2 N6 u9 i300000", "s7 o123456789012 i9 n4 U9",
                       "s7 i10 s7 i10 s8 i10 o0 i10", "r103 s7 i300001 i9", "s7 i9 r100 i9 r103 i9", "n3 N3 I2 m2 r201 i2"})
      // NVIDIA's twister gives no sequence after a change of settings in the middle of a run.
      if (type != CURAND_RNG_PSEUDO_MTGP32 || !(std::strstr(calls, "s8 ") || std::strstr(calls, "r100"))) run(name, type, calls);
  for (auto [name, type] : {std::pair{"sobol32", CURAND_RNG_QUASI_DEFAULT}, {"sobol64", CURAND_RNG_QUASI_SOBOL64}})
    for (auto calls : {"i1000 I1000 u77 U77", "m7 o99999 i700 I700 u70 U70 u5", "m20000 o1234567 i40000 I40000", "m3 o5 n9 N9 l9 L9", "u9 m2 u8 o0 u8", "s1 m0 m20001 r101 u2"}) run(name, type, calls);
  for (auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10})
    for (double lambda : {0.7, 30.0, 900.0, 50000.0})
      if (!onHost) poisson(type, lambda);
  SHOW("failures", failures);
}
