"""Installs conda-forge packages: conda_install.py PREFIX SEEN_AS DOWNLOADS PIN...

SEEN_AS is the path at which the packages will look for their own files. Runs under the set-up's
own Python, which has py-rattler.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, seen_as: Path, downloads: Path, pins: list[str]) -> int:
    records = await rattler.solve(
        ["conda-forge"],
        pins,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    solved = sorted(f"{each.name.normalized} =={each.version} {each.build}" for each in records)
    if solved != sorted(pins):
        print("these must all be pinned:", *(f'    "{pin}",' for pin in solved), sep="\n")
        return 1
    megabytes = sum(record.size or 0 for record in records) // 10**6
    print(f"fetching {len(records)} packages, at most {megabytes} MB", flush=True)
    await rattler.install(
        records, prefix, cache_dir=downloads / "packages", alternative_target_prefix=seen_as
    )
    return 0


if __name__ == "__main__":
    prefix, seen_as, downloads = map(Path, sys.argv[1:4])
    try:
        status = asyncio.run(install(prefix, seen_as, downloads, sys.argv[4:]))
    except KeyboardInterrupt:
        status = 130
    except Exception as error:  # rattler's have no class in common.
        print(f"cannot install from conda-forge: {error}")
        status = 1
    sys.stdout.flush()
    # rattler's worker threads can crash an interpreter that is shutting down.
    os._exit(status)
