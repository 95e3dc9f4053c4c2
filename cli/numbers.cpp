#include "cli/numbers.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "cli/terminal.hpp"

namespace cairn::cli {
namespace {

bool skip(std::istream& input, char separator) {
  char found = 0;
  return input >> found && found == separator;
}

bool is_used_up(std::istream& input) { return !input.fail() && (input >> std::ws).eof(); }

}  // namespace

std::string hash_text(std::uint64_t hash) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << hash;
  return text.str();
}

float parse_step_length(const std::string& text) {
  std::istringstream input(text);
  float seconds = 0;
  float divisor = 1;
  input >> seconds;
  if (text.find('/') != std::string::npos && skip(input, '/')) input >> divisor;
  if (!is_used_up(input) || divisor <= 0 || seconds / divisor < 1e-6F || seconds / divisor > 1) {
    throw UsageError("--dt: " + text + " is not a time from 0.000001 to 1 second, such as 0.01 or 1/120");
  }
  return seconds / divisor;
}

Vec3 parse_gravity(const std::string& text) {
  std::istringstream input(text);
  Vec3 gravity;
  const bool read =
      input >> gravity.x && skip(input, ',') && input >> gravity.y && skip(input, ',') && input >> gravity.z;
  if (!read || !is_used_up(input)) throw UsageError("--gravity: " + text + " is not three numbers, such as 0,-9.81,0");
  if (std::max({std::abs(gravity.x), std::abs(gravity.y), std::abs(gravity.z)}) > 1e9F) {
    throw UsageError("--gravity: " + text + " is not within 1e9");
  }
  return gravity;
}

}  // namespace cairn::cli
