kernel void add(global float *sum, global const float *a, global const float *b, int count) {
  int i = get_global_id(0);
  if (i < count) sum[i] = a[i] + b[i];
}
