#include <bestiary/png.h>
