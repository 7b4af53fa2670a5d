// Objects built in one kernel and used in another, multiple and virtual inheritance, and pointers
// to members.
#include "case.h"
#include <new>

struct Named { int id; __device__ virtual int name() const { return id; } __device__ virtual ~Named() {} };
struct Sized { __device__ virtual int size() const = 0; __device__ int doubled() const { return 2 * size(); } };
struct Box : Named, Sized {
  int side, *destroyed;
  __device__ Box(int side, int *destroyed) : side(side), destroyed(destroyed) { id = 7; }
  __device__ ~Box() override { ++*destroyed; }
  __device__ int size() const override { return side * side + id; }
};
struct Group : Sized {
  const Sized *left, *right;
  __device__ Group(const Sized *left, const Sized *right) : left(left), right(right) {}
  __device__ int size() const override { return left->size() + right->size(); }
};
struct Base { int shared = 3; __device__ virtual int get() { return shared; } };
struct Left : virtual Base { __device__ int get() override { return shared * 10; } };
struct Right : virtual Base { int own = 4; };
struct Diamond : Left, Right {};

struct Scene { Sized *shapes[4]; Named *named; };

__global__ void build(char *arena, Scene *scene, int *destroyed) {
  Box *first = new (arena) Box(2, destroyed), *second = new (arena + 64) Box(3, destroyed);
  Group *pair = new (arena + 128) Group(first, second);
  *scene = {{first, second, pair, new (arena + 192) Group(pair, pair)}, second};
}
__global__ void measure(int *out, const Scene *scene) { out[threadIdx.x] = scene->shapes[threadIdx.x]->size(); }
__global__ void members(int *out, const Scene *scene) {
  int (Sized::*const choices[])() const = {&Sized::size, &Sized::doubled};
  out[threadIdx.x] = (scene->shapes[threadIdx.x / 2]->*choices[threadIdx.x % 2])();
}
NOINLINE int get(Right &right) { return right.get() + right.own; }
__global__ void finish_off(int *out, Scene *scene, const int *destroyed) {
  Diamond diamond;
  Right plain;
  out[0] = get(diamond), out[1] = get(plain), out[2] = scene->named->name();
  scene->named->~Named();
  out[3] = *destroyed;
}

int main() {
  int *out = zeros<int>(4), *destroyed = zeros<int>(1);
  Scene *scene = zeros<Scene>(1);
  build<<<1, 1>>>(zeros<char>(256), scene, destroyed);
  measure<<<1, 4>>>(out, scene);
  show(out, 4);
  members<<<1, 4>>>(out, scene);
  show(out, 4);
  finish_off<<<1, 1>>>(out, scene, destroyed);
  show(out, 4);
}
