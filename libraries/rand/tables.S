// Joe and Kuo's directions. scripts/tooling/random_tables.py writes the file.
.data
.balign 8
.globl sobolDirections
.hidden sobolDirections
sobolDirections: .incbin "sobol.bin"
.section .note.GNU-stack, "", %progbits
