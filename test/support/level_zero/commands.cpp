// Events and immediate command lists. A list runs the newest command that is ready, so one that lacks
// an event to wait for overtakes the others.

#include "driver.h"

#include <algorithm>
#include <list>
#include <set>
#include <thread>

struct _ze_event_pool_handle_t {
  bool is_host_visible;
  uint32_t count;
  std::set<uint32_t> taken;
};

struct _ze_event_handle_t : Object {
  enum { CLEAR, QUEUED, SIGNALLED } stage = CLEAR;
};

struct Command {
  std::function<void(cl_command_queue)> run;
  ze_event_handle_t signal;
  std::vector<ze_event_handle_t> awaited;
  std::vector<Object *> used;

  bool is_ready() const {
    return std::all_of(awaited.begin(), awaited.end(), [](auto it) { return it->stage == it->SIGNALLED; });
  }
};

struct _ze_command_list_handle_t : Object {
  ze_device_handle_t device;
  std::list<Command> newest_first;
  bool is_closed = false;
  std::thread worker{[this] { work(); }};

  void work() {
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, cpu, nullptr, nullptr);
    std::unique_lock guard(state);
    while (!is_closed) {
      auto next = std::find_if(newest_first.begin(), newest_first.end(), std::mem_fn(&Command::is_ready));
      if (next == newest_first.end()) {
        changed.wait(guard);
        continue;
      }
      guard.unlock();
      next->run(queue);
      REQUIRE(!clFinish(queue));
      guard.lock();
      for (Object *object : next->used) object->users--;
      if (next->signal) next->signal->stage = next->signal->SIGNALLED;
      newest_first.erase(next);
      changed.notify_all();
    }
    clReleaseCommandQueue(queue);
  }
};

#define EVENTS ze_event_handle_t signal, uint32_t count, ze_event_handle_t *awaited
#define APPEND(run, ...) ((void)std::lock_guard(state), append(list, run, {__VA_ARGS__}, signal, count, awaited))

static ze_result_t append(ze_command_list_handle_t list, decltype(Command::run) run, std::vector<Object *> used, EVENTS) {
  // Nothing else would signal an event that is clear.
  for (uint32_t i = 0; i < count; i++) REQUIRE(awaited[i]->stage != awaited[i]->CLEAR);
  if (signal) REQUIRE(signal->stage == signal->CLEAR), signal->stage = signal->QUEUED;
  used.insert(used.end(), awaited, awaited + count);
  used.insert(used.end(), {signal, list});
  used.erase(std::remove(used.begin(), used.end(), nullptr), used.end());
  for (Object *object : used) object->users++;
  list->newest_first.push_front({run, signal, {awaited, awaited + count}, used});
  return changed.notify_all(), OK;
}

static ze_result_t launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel, const ze_group_count_t *grid, EVENTS) {
  REQUIRE(kernel->module->device == list->device && kernel->group[0]);
  std::array local{kernel->group[0], kernel->group[1], kernel->group[2]};
  std::array global{grid->groupCountX * local[0], grid->groupCountY * local[1], grid->groupCountZ * local[2]};
  std::lock_guard guard(state);
  if (FILE *log = fopen(getenv("TEST_GPU_LOG") ?: "", "a")) fprintf(log, "%s\n", kernel->name.c_str()), fclose(log);
  std::vector<Object *> used{kernel};
  for (const Argument &argument : kernel->arguments) {
    REQUIRE(argument.size);
    if (argument.bytes.size() == sizeof(void *))
      used.push_back(opaque_object(argument) ?: allocation_of(*(void **)argument.bytes.data(), 0));
  }
  auto run = [=, arguments = kernel->arguments](cl_command_queue queue) {
    if (ocloc()) return;
    std::lock_guard only(kernel->running);
    REQUIRE(!clEnqueueNDRangeKernel(queue, bind(kernel, arguments), 3, nullptr, global.data(), local.data(), 0, nullptr, nullptr));
  };
  return append(list, run, used, signal, count, awaited);
}

TABLE(CommandList, command_list) {
  it.pfnCreateImmediate = [](auto, auto device, auto *description, auto *out) {
    REQUIRE_KIND(description, COMMAND_QUEUE_DESC);
    REQUIRE(description->ordinal == 1 && description->index == 0);
    return (*out = new _ze_command_list_handle_t)->device = device, OK;
  };
  it.pfnDestroy = [](auto list) {
    ((void)std::lock_guard(state), REQUIRE(list->users == 0), list->is_closed = true);
    return changed.notify_all(), list->worker.join(), destroy(list);
  };
  it.pfnAppendBarrier = [](auto list, EVENTS) { return APPEND([](auto) {}, ); };
  it.pfnAppendWriteGlobalTimestamp = [](auto list, uint64_t *to, EVENTS) {
    return APPEND([=](auto) { *to = ticks(); }, allocation_of(to, sizeof *to));
  };
  it.pfnAppendMemoryCopy = [](auto list, void *to, const void *from, size_t size, EVENTS) {
    auto run = [=](auto) { memcpy(to, from, size); };
    return APPEND(run, allocation_of(to, size), allocation_of(from, size));
  };
  it.pfnAppendMemoryFill = [](auto list, void *to, const void *pattern, size_t period, size_t size, EVENTS) {
    REQUIRE(period <= LARGEST_PATTERN && __builtin_popcountl(period) == 1 && size % period == 0);
    auto run = [=](auto) {
      for (size_t at = 0; at < size; at += period) memcpy((char *)to + at, pattern, period);
    };
    return APPEND(run, (REQUIRE(allocation_of(to, size)), allocation_of(to, size)));
  };
  it.pfnAppendImageCopyFromMemory = [](auto list, auto image, const void *from, auto *region, EVENTS) {
    auto run = [=, part = *region](cl_command_queue queue) {
      size_t origin[] = {part.originX, part.originY, part.originZ}, sides[] = {part.width, part.height, part.depth};
      REQUIRE(!clEnqueueWriteImage(queue, image->raw, true, origin, sides, 0, 0, from, 0, nullptr, nullptr));
    };
    return APPEND(run, image, allocation_of(from, region->width * region->height * image->texel_size));
  };
  it.pfnAppendLaunchKernel = it.pfnAppendLaunchCooperativeKernel = launch;
}

TABLE(EventPool, event_pool) {
  it.pfnCreate = [](auto, auto *description, uint32_t, auto, auto *out) {
    REQUIRE_KIND(description, EVENT_POOL_DESC);
    bool is_host_visible = description->flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
    return *out = new _ze_event_pool_handle_t{is_host_visible, description->count, {}}, OK;
  };
}

TABLE(Event, event) {
  it.pfnCreate = [](auto pool, auto *description, auto *out) {
    REQUIRE_KIND(description, EVENT_DESC);
    REQUIRE(pool->is_host_visible && description->signal & ZE_EVENT_SCOPE_FLAG_HOST);
    REQUIRE(description->index < pool->count && pool->taken.insert(description->index).second);
    return *out = new _ze_event_handle_t, OK;
  };
  it.pfnHostReset = [](auto event) {
    std::lock_guard guard(state);
    return REQUIRE(event->users == 0), event->stage = event->CLEAR, OK;
  };
  it.pfnQueryStatus = [](auto event) {
    std::lock_guard guard(state);
    return event->stage == event->SIGNALLED ? OK : ZE_RESULT_NOT_READY;
  };
  it.pfnHostSynchronize = [](auto event, uint64_t timeout) {
    std::unique_lock guard(state);
    REQUIRE(timeout == UINT64_MAX && event->stage != event->CLEAR);
    return changed.wait(guard, [=] { return event->stage == event->SIGNALLED; }), OK;
  };
}
