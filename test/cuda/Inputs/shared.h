#ifdef __cplusplus
int sum_on_host(const int *device, struct CUstream_st *stream);
extern "C"
#endif
int warp_size(void);
