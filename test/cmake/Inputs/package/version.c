#include <hip/hiprtc.h>

int rtc_version(void) {
  int major = 0, minor;
  hiprtcVersion(&major, &minor);
  return major;
}
