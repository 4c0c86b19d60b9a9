kernel void compensated_sum(global int *o, global const int *n) {
  float sum = 1e8f, error = 0.0f;
  for (int i = 0; i < n[15]; i++) {
    float term = n[i] - error, next = sum + term;
    error = (next - sum) - term;
    sum = next;
  }
  o[0] = (int)(sum - 1e8f);
  o[1] = (int)error;
}
