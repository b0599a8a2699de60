#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace huecc::driver {

using Json = nlohmann::ordered_json;

// The names of files need not be UTF-8.
inline std::string PrintJson(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace huecc::driver
