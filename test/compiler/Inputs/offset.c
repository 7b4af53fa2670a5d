/* Only C allows this name. */
int offset(void) {
  int class = 7;
  return class;
}
