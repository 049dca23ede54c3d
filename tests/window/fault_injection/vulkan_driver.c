// A Vulkan driver that forwards to lavapipe and injects failures.
//
// `lose-FUNCTION` loses the device in the next call of FUNCTION, and is then deleted.
// `discrete-gpu` makes the adapter report itself as hardware.
#include "control.h"

enum { DEVICE_LOST = -4, DISCRETE_GPU = 2, DEVICE_TYPE_INDEX = 4 };

// Every wrapped function takes at most six integer or pointer arguments.
typedef uintptr_t Word;
typedef int (*Function)(Word, Word, Word, Word, Word, Word);
typedef void *(*Lookup)(void *, const char *);
#define PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f
#define ARGUMENTS a, b, c, d, e, f

static void *lavapipe;
static Lookup lookup_device_function;
static Word device;
static _Atomic int is_lost;

__attribute__((constructor)) static void load(void) { lavapipe = dlopen("libvulkan_lvp.so", RTLD_NOW); }
__attribute__((destructor)) static void unload(void) { dlclose(lavapipe); }

static int get_error(const char *function) {
    if (unlink(get_path("lose-", function)) == 0) is_lost = 1;
    if (!is_lost) return get_injected_error(function);
    // The caller may now free anything, so lavapipe must have stopped using it.
    ((Function)lookup_device_function((void *)device, "vkDeviceWaitIdle"))(device, 0, 0, 0, 0, 0);
    return DEVICE_LOST;
}

#define FALLIBLE_FUNCTIONS(X) \
    X(vkAcquireNextImageKHR) X(vkAllocateMemory) X(vkCreateSwapchainKHR) X(vkDeviceWaitIdle) \
    X(vkGetSemaphoreCounterValue) X(vkMapMemory) X(vkQueuePresentKHR) X(vkQueueSubmit) \
    X(vkQueueWaitIdle) X(vkWaitSemaphores)
#define ALL_FUNCTIONS(X) \
    FALLIBLE_FUNCTIONS(X) X(vkCmdDraw) X(vkCreateDevice) X(vkEnumeratePhysicalDevices) \
    X(vkGetPhysicalDeviceProperties)

#define DECLARE(name) static Function real_##name;
ALL_FUNCTIONS(DECLARE)

#define DEFINE(name) \
    static int name(PARAMETERS) { \
        int error = get_error(#name); \
        return error ? error : real_##name(ARGUMENTS); \
    }
FALLIBLE_FUNCTIONS(DEFINE)

// Logs the instance count.
static int vkCmdDraw(PARAMETERS) {
    log_call("vkCmdDraw", (uint32_t)c);
    return real_vkCmdDraw(ARGUMENTS);
}

// Logs the result.
static int vkCreateDevice(PARAMETERS) {
    int result = get_injected_error("vkCreateDevice");
    if (result == 0 && (result = real_vkCreateDevice(ARGUMENTS)) == 0) {
        device = *(Word *)d;
        is_lost = 0;
    }
    log_call("vkCreateDevice", result);
    return result;
}

// Logs the result.
static int vkEnumeratePhysicalDevices(PARAMETERS) {
    int result = get_injected_error(__func__) ?: real_vkEnumeratePhysicalDevices(ARGUMENTS);
    log_call(__func__, result);
    return result;
}

static int vkGetPhysicalDeviceProperties(PARAMETERS) {
    real_vkGetPhysicalDeviceProperties(ARGUMENTS);
    if (access(get_path("", "discrete-gpu"), F_OK) == 0) ((uint32_t *)b)[DEVICE_TYPE_INDEX] = DISCRETE_GPU;
    return 0;
}

static void *wrap_function(const char *requested, void *real) {
#define WRAP(name) \
    if (real && (!strcmp(requested, #name) || !strcmp(requested, #name "KHR"))) { \
        real_##name = real; \
        return name; \
    }
    ALL_FUNCTIONS(WRAP)
    return real;
}

static void *get_device_function(void *handle, const char *name) {
    return wrap_function(name, lookup_device_function(handle, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *real = ((Lookup)dlsym(lavapipe, __func__))(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) {
        lookup_device_function = real;
        return get_device_function;
    }
    return wrap_function(name, real);
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))dlsym(lavapipe, __func__))(version);
}
