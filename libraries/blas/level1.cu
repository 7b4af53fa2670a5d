// Exports level 1.
#include "vectors.h"

#include <definitions/level-1.h>
