#pragma once

#define HUECC_VERSION "0.1.0"
