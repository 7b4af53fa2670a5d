// The published constants of two generators. scripts/tooling/random_tables.py writes these files.
.data
.balign 8
.globl sobolDirections, twisterParameters
.hidden sobolDirections, twisterParameters
sobolDirections: .incbin "sobol.bin"
twisterParameters: .incbin "twister.bin"
.section .note.GNU-stack, "", %progbits
