/* The types that HIP and CUDA share within a source. Whichever's header comes first names them. */
#pragma once
#define __HIPSPV_TAGS_CHOSEN

#ifdef __HIPSPV_CUDA
#define __HIPSPV_TAG(hip, cuda) cuda
typedef unsigned long long __hipspv_texture, __hipspv_surface;
#else
#define __HIPSPV_TAG(hip, cuda) hip
typedef struct __hip_texture *__hipspv_texture;
typedef struct __hip_surface *__hipspv_surface;
#define CUstream_st ihipStream_t
#define CUevent_st ihipEvent_t
#endif

typedef struct __HIPSPV_TAG(ihipStream_t, CUstream_st) *__hipspv_stream;
typedef struct __HIPSPV_TAG(ihipEvent_t, CUevent_st) *__hipspv_event;
typedef struct __HIPSPV_TAG(ihipCtx_t, CUctx_st) *__hipspv_context;
typedef struct __HIPSPV_TAG(ihipModule_t, CUmod_st) *__hipspv_module;
typedef struct __HIPSPV_TAG(ihipModuleSymbol_t, CUfunc_st) *__hipspv_function;
typedef struct __HIPSPV_TAG(ihipGraph, CUgraph_st) *__hipspv_graph;
typedef struct __HIPSPV_TAG(ihipGraphNode, CUgraphNode_st) *__hipspv_node;
typedef struct __HIPSPV_TAG(ihipGraphExec, CUgraphExec_st) *__hipspv_executable;
typedef struct __HIPSPV_TAG(ihipMemPoolHandle_t, CUmemPoolHandle_st) *__hipspv_pool;
#undef __HIPSPV_TAG

#ifdef __cplusplus
#define __HIPSPV_DEFAULT(value) = value
#define __HIPSPV_CONSTANT(type, name, value) static const type name = static_cast<type>(value);
#else
#define __HIPSPV_DEFAULT(value)
#define __HIPSPV_CONSTANT(type, name, value) enum { name = value };
#endif
#define __HIPSPV_ENUMERATOR(type, name, value) name = value,
