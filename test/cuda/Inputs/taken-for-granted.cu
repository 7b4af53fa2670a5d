// What programs use without asking, because nvcc includes it.
static_assert(std::is_same<decltype(std::abs(-1.f)), float>::value, "");
static_assert(std::numeric_limits<int>::max() == INT_MAX, "");

std::pair<int, int> count_digits() {
  int digits = 0;
  for (char c : {'1', 'x'}) digits += !!isdigit(c);
  return std::make_pair(digits, 2);
}
