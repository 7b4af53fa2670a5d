/* cooperative_groups.h has the collectives too. */
#include "../cooperative_groups.h"
