// Finds where the device would not see what the host gave it.
//
// Programs do give a class other members on each side, and run rightly while the device keeps away
// from them. So only what the device's code uses is compared. Memory behind a pointer is compared
// only if the host's code uses it too: it may be the device's alone.

#include "interface.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipspv {
namespace {
using Field = Layout::Field;
using Problem = std::optional<std::string>;

std::string amount(uint64_t bits) {
  uint64_t count = bits % 8 ? bits : bits / 8;
  return llvm::formatv("{0} {1}{2}", count, bits % 8 ? "bit" : "byte", count == 1 ? "" : "s");
}

Problem differs(StringRef path, StringRef what, uint64_t host, uint64_t device) {
  if (host == device) return {};
  return llvm::formatv("'{0}' has {1} of {2} on the host, and of {3} on the device", path, what,
                       amount(host), amount(device));
}

// Bases and parameter packs repeat names, so this takes the one with as many namesakes before it.
const Field *namesake(const Field &field, const Layout &own, const Layout &other) {
  auto isNamesake = [&](const Field &each) { return each.name == field.name; };
  auto before = std::count_if(own.fields.data(), &field, isNamesake);
  for (const Field &each : other.fields)
    if (isNamesake(each) && before-- == 0) return &each;
  return nullptr;
}

// One under another name may be meant as the same.
bool hasFieldAt(const Layout &layout, uint64_t offset) {
  return llvm::any_of(layout.fields, [&](const Field &field) {
    return field.offset <= offset && offset < field.offset + field.size;
  });
}

Problem ofCaptures(StringRef path, const Layout &own, const Layout &other, StringRef side) {
  for (const Field &capture : own.fields)
    if (!namesake(capture, own, other))
      return llvm::formatv("'{0}' captures '{1}' only on the {2}", path, capture.name, side);
  return {};
}

class Comparison {
public:
  Comparison(const Interface &host, const Interface &device) : host(host), device(device) {}

  Problem ofEntities(const Entity &named, const Entity &offered) {
    if (named.values.size() != offered.values.size())
      return llvm::formatv("its parameters number {0} on the host, and {1} on the device",
                           named.values.size(), offered.values.size());
    for (auto [ofHost, ofDevice] : llvm::zip(named.values, offered.values)) {
      const Layout &hosts = host.layouts[ofHost.type], &devices = device.layouts[ofDevice.type];
      // The device has the only copy of a variable, so an array may be longer there.
      bool isOwnArray = !named.isKernel && hosts.kind == Layout::Array;
      if (Problem problem = isOwnArray ? ofContents(ofDevice.name, ".", hosts, devices)
                                       : ofFields(ofDevice.name, ofHost, ofDevice))
        return problem;
    }
    return {};
  }

private:
  const Interface &host, &device;
  llvm::DenseSet<std::pair<const Layout *, const Layout *>> compared;

  Problem ofFields(const std::string &path, const Field &ofHost, const Field &ofDevice) {
    if (Problem problem = differs(path, "an offset", ofHost.offset, ofDevice.offset))
      return problem;
    const Layout &hosts = host.layouts[ofHost.type], &devices = device.layouts[ofDevice.type];
    // The host may have more than the device looks at, or mere storage in the place of a class.
    bool isEnough = hosts.kind >= Layout::Array && ofHost.size >= ofDevice.size;
    bool goesByMembers = hosts.kind == devices.kind && hosts.kind >= Layout::Record;
    if (ofHost.size != ofDevice.size && !isEnough && !goesByMembers)
      return differs(path, "a size", ofHost.size, ofDevice.size);
    return ofContents(path, ".", hosts, devices);
  }

  Problem ofContents(const std::string &path, StringRef dot, const Layout &hosts,
                     const Layout &devices) {
    if (hosts.kind != devices.kind || !compared.insert({&hosts, &devices}).second) return {};
    if (hosts.kind == Layout::Pointer || hosts.kind == Layout::Array)
      return ofElements(path, hosts.kind, host.layouts[hosts.element],
                        device.layouts[devices.element]);
    if (hosts.kind == Layout::Lambda) {
      if (Problem problem = ofCaptures(path, hosts, devices, "host")) return problem;
      if (Problem problem = ofCaptures(path, devices, hosts, "device")) return problem;
    }
    for (const Field &field : devices.fields) {
      if (!field.isUsed) continue;
      std::string member = (path + dot + field.name).str();
      if (const Field *ofHost = namesake(field, devices, hosts)) {
        if (Problem problem = ofFields(member, *ofHost, field)) return problem;
      } else if (!hasFieldAt(hosts, field.offset)) {
        return llvm::formatv("'{0}' exists only on the device", member);
      }
    }
    return {};
  }

  Problem ofElements(const std::string &path, unsigned holder, const Layout &hosts,
                     const Layout &devices) {
    bool isArray = holder == Layout::Array, isClass = hosts.kind >= Layout::Record;
    auto isUsed = [](const Field &field) { return field.isUsed; };
    if (!hosts.size || !devices.size ||
        (!isArray && isClass && llvm::none_of(hosts.fields, isUsed)))
      return {};
    // Bytes may stand for anything.
    bool isStepped =
        isClass ? isArray || devices.isIndexed : std::min(hosts.size, devices.size) > 8;
    if (hosts.kind == devices.kind && isStepped && hosts.size != devices.size)
      return differs(path + "[]", "a size", hosts.size, devices.size);
    if (isClass && !isArray) return ofContents(path, "->", hosts, devices);
    return ofContents(path + "[]", ".", hosts, devices);
  }
};

} // namespace

std::vector<std::string> disagreements(const Interface &host, const Interface &device) {
  llvm::StringMap<const Entity *> offers;
  for (const Entity &entity : device.entities) offers[entity.symbol] = &entity;

  std::vector<std::string> messages;
  for (const Entity &named : host.entities) {
    std::string subject = (named.isKernel ? "kernel '" : "variable '") + named.name + "'";
    const Entity *offered = offers.lookup(named.symbol);
    if (named.isDefined && !(offered && offered->isDefined)) {
      messages.push_back(llvm::formatv(
          "{0}: error: the host uses {1}, but it was not compiled for the device\n"
          "  note: let the device's side see this use too, with the same types; it skips what lies "
          "under '#ifndef __CUDA_ARCH__' or '#ifndef __HIP_DEVICE_COMPILE__'",
          named.place, subject));
    } else if (Problem problem =
                   offered ? Comparison(host, device).ofEntities(named, *offered) : std::nullopt) {
      messages.push_back(
          llvm::formatv("{0}: error: the host and the device disagree about {1}: {2}\n"
                        "  note: it is declared at {3}\n"
                        "  note: keep members and captures from depending on __CUDA_ARCH__ or "
                        "__HIP_DEVICE_COMPILE__",
                        named.place, subject, *problem, offered->place));
    }
  }
  return messages;
}

} // namespace hipspv
