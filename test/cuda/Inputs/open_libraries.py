"""Opens each library by the name that programs use, and calls a function of it."""

from ctypes import CDLL, byref, c_int

first, second = c_int(), c_int()
assert CDLL("libcudart.so.12").cudaRuntimeGetVersion(byref(first)) == 0 and first.value == 12060
assert CDLL("libnvrtc.so.12").nvrtcVersion(byref(first), byref(second)) == 0
assert (first.value, second.value) == (12, 6)
driver = CDLL("libcuda.so.1")
assert driver.cuInit(0) == 0 and driver.cuDeviceGetCount(byref(first)) == 0 and first.value == 1
assert CDLL("libamdhip64.so").hipGetDeviceCount(byref(second)) == 0 and second.value == 1
