#include "io/gltf/animated.hpp"

#include <charconv>

#include "io/gltf/format.hpp"

namespace cairn::io {
namespace {

void mark(AnimatedNodes& animated, Index node, std::string_view property) {
  if (property.starts_with("weights")) animated.morphed[node] = true;
  if (property == "translation" || property == "rotation" || property == "scale") animated.moved[node] = true;
}

void mark_pointer(AnimatedNodes& animated, const Field& pointer) {
  const std::string_view path = pointer.text();
  for (const std::string_view extension : {rigid_bodies_extension, implicit_shapes_extension}) {
    if (path.find(extension) != std::string_view::npos) {
      pointer.fail("is " + quote(path) + ", and animated physics is not supported yet");
    }
  }
  constexpr std::string_view prefix = "/nodes/";
  if (!path.starts_with(prefix)) return;
  Index node = none;
  std::from_chars(path.data() + prefix.size(), path.data() + path.size(), node);
  if (node >= animated.moved.size()) pointer.fail("names no node");
  mark(animated, node, path.substr(path.find('/', prefix.size()) + 1));
}

}  // namespace

AnimatedNodes find_animated_nodes(const Field& root) {
  const Field nodes = root["nodes"];
  AnimatedNodes animated{std::vector<bool>(nodes.size()), std::vector<bool>(nodes.size())};
  for (const Field& animation : root["animations"].items()) {
    for (const Field& channel : animation["channels"].items()) {
      const Field target = channel["target"];
      if (target["node"]) mark(animated, target["node"].index_in(nodes), target["path"].text());
      if (const Field pointer = target.extension("KHR_animation_pointer")) mark_pointer(animated, pointer["pointer"]);
    }
  }
  return animated;
}

}  // namespace cairn::io
