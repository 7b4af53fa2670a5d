// Prints one field in several steps, for chipStar's contract. Each entry takes the value, the width,
// the precision (negative if there is none), the flags and the conversion's letter.

enum { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZERO = 16 };

// Drivers compile much faster if they do not inline these.
#define SHARED __attribute__((noinline))
#define ENTRY(name, Value)                                                                         \
  SHARED void print_##name(Value, int, int, int, int) __asm__("hipspv.printf." #name);             \
  void print_##name(Value value, int width, int precision, int flags, int letter)

static int larger(int a, int b) { return a > b ? a : b; }

SHARED static void repeat(int code, int count) {
  for (int i = 0; i < count; i++) printf("%c", code);
}

// A negative width asks for padding on the right.
static int spaces(int width, int length) { return larger(width, -width) - length; }
static bool is_left(int width, int flags) { return width < 0 || flags & LEFT; }
static void pad_before(int width, int flags, int length) {
  repeat(' ', is_left(width, flags) ? 0 : spaces(width, length));
}
static void pad_after(int width, int flags, int length) {
  repeat(' ', is_left(width, flags) ? spaces(width, length) : 0);
}
static int zero_padding(int width, int flags, int length) {
  return flags & ZERO && !is_left(width, flags) ? larger(spaces(width, length), 0) : 0;
}
static int sign_of(bool is_negative, int flags) {
  return is_negative ? '-' : flags & PLUS ? '+' : flags & SPACE ? ' ' : 0;
}

ENTRY(character, int) {
  pad_before(width, flags, 1);
  repeat(value, 1);
  pad_after(width, flags, 1);
}

#define STRING                                                                                     \
  {                                                                                                \
    uint length = !(ulong)value && (uint)precision >= 6 ? 6 : 0;                                   \
    while ((ulong)value && length < (uint)precision && value[length]) length++;                    \
    pad_before(width, flags, length);                                                              \
    if (!(ulong)value && length) printf("(null)");                                                 \
    for (uint i = 0; (ulong)value && i < length; i++) repeat((uchar)value[i], 1);                  \
    pad_after(width, flags, length);                                                               \
  }
ENTRY(string, const char *) STRING
ENTRY(constant_string, constant char *) STRING

ENTRY(integer, ulong) {
  bool is_signed = letter == 'd' || letter == 'i', is_hex = (letter | 32) == 'x';
  int sign = is_signed ? sign_of((long)value < 0, flags) : 0, digits = 0;
  if (sign == '-') value = -value;
  // Zero has no digits; its default precision of one prints it.
  for (ulong rest = value; rest; rest /= is_hex ? 16 : letter == 'o' ? 8 : 10) digits++;
  bool has_prefix = is_hex && value && flags & ALTERNATE;
  int zeros = larger((precision < 0 ? 1 : precision) - digits, letter == 'o' && flags & ALTERNATE);
  int length = !!sign + 2 * has_prefix + zeros + digits;
  int padding = precision < 0 ? zero_padding(width, flags, length) : 0;
  pad_before(width, flags, length + padding);
  repeat(sign, !!sign), repeat('0', has_prefix), repeat(letter, has_prefix);
  repeat('0', zeros + padding);
  if (!value) {
  } else if (letter == 'x') printf("%lx", value);
  else if (letter == 'X') printf("%lX", value);
  else if (letter == 'o') printf("%lo", value);
  else printf("%lu", value);
  pad_after(width, flags, length + padding);
}

ENTRY(pointer, ulong) {
  if (value) return print_integer(value, width, precision, flags | ALTERNATE, 'x');
  pad_before(width, flags, 5);
  printf("(nil)");
  pad_after(width, flags, 5);
}

// A double is m * 2^e. Multiplying the digits of m by two e times, or by five -e times, gives an
// integer that differs from it only in where the point stands.
typedef struct {
  // Least first, and `scale` of them stand after the point. Zero has none, and 2^53 * 5^1074 has 767.
  uchar digits[768];
  int count, scale;
} Decimal;

// Works on the number that the digits from `start` on make.
SHARED static void multiply_add(private Decimal *number, int start, ulong factor, ulong carry) {
  int index = start;
  for (; index < number->count || carry; index++, carry /= 10) {
    carry += index < number->count ? number->digits[index] * factor : 0;
    number->digits[index] = carry % 10;
  }
  number->count = index;
}

// The digit that is worth 10^place.
static int digit(private Decimal *number, int place) {
  uint index = place + number->scale;
  return index < (uint)number->count ? number->digits[index] : 0;
}

static int first_place(private Decimal *number) {
  return number->count ? number->count - number->scale - 1 : 0;
}

// To the nearest multiple of 10^place, ties to even. Lower digits become meaningless.
static void round_at(private Decimal *number, int place) {
  int breaks_tie = digit(number, place) & 1;
  for (int lower = -number->scale; lower < place - 1; lower++) breaks_tie |= digit(number, lower);
  if (digit(number, place - 1) + !!breaks_tie > 5) multiply_add(number, place + number->scale, 1, 1);
}

// Takes the bits of a double.
ENTRY(float, ulong) {
  int sign = sign_of((long)value < 0, flags), exponent = value >> 52 & 0x7ff;
  int style = letter | 32, lower_case = letter & 32;
  ulong fraction = value & ((1ul << 52) - 1);
  if (exponent == 0x7ff) {
    pad_before(width, flags, !!sign + 3);
    repeat(sign, !!sign);
    for (int word = fraction ? 'N' | 'A' << 8 | 'N' << 16 : 'I' | 'N' << 8 | 'F' << 16; word; word >>= 8)
      repeat((word & 255) | lower_case, 1);
    return pad_after(width, flags, !!sign + 3);
  }
  Decimal number;
  int twos = larger(exponent, 1) - 1075;
  number.count = 0, number.scale = larger(-twos, 0);
  multiply_add(&number, 0, 1, fraction | (ulong)!!exponent << 52);
  for (int i = 0; i < larger(twos, -twos); i++) multiply_add(&number, 0, twos < 0 ? 5 : 2, 0);

  int decimals = precision < 0 ? 6 : precision;
  if (style == 'g') decimals = larger(decimals - 1, 0);
  round_at(&number, (style == 'f' ? 0 : first_place(&number)) - decimals);
  int power = first_place(&number);
  bool is_scientific = style == 'g' ? power < -4 || decimals < power : style == 'e';
  // The place of the digit before the point.
  int unit = is_scientific ? power : 0;
  if (style == 'g') {
    decimals -= power - unit;
    while (!(flags & ALTERNATE) && decimals && !digit(&number, unit - decimals)) decimals--;
  }
  int whole = larger(power - unit, 0) + 1;
  bool has_point = decimals || flags & ALTERNATE;
  int length = !!sign + whole + has_point + decimals;
  if (is_scientific) length += larger(power, -power) > 99 ? 5 : 4;
  int zeros = zero_padding(width, flags, length);
  pad_before(width, flags, length + zeros);
  repeat(sign, !!sign), repeat('0', zeros);
  for (int place = unit + whole - 1; place >= unit - decimals; place--)
    repeat('0' + digit(&number, place), 1), repeat('.', has_point && place == unit);
  if (is_scientific) printf("%c%+03d", 'E' | lower_case, power);
  pad_after(width, flags, length + zeros);
}
