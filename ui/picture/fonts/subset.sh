#!/bin/sh
# Makes the three fonts here. It needs Debian's fonts-jetbrains-mono, fonts-noto-cjk and python3-fonttools.
set -eu
cd "$(dirname "$0")"
fonts=${FONTS:-/usr/share/fonts}
python=${PYTHON:-python3}

subset() { "$python" -m fontTools.subset --layout-features= --no-hinting --name-IDs='*' "$@"; }

subset "$fonts/truetype/jetbrains-mono/JetBrainsMono-Regular.ttf" --unicodes='*' --output-file=mono.ttf
subset "$fonts/truetype/jetbrains-mono/JetBrainsMono-Bold.ttf" --unicodes='*' --output-file=mono-bold.ttf

# The everyday characters of Japanese, Chinese and Korean: the first level of each national standard.
everyday=$("$python" -c '
for codec, first, last in ("euc_jp", 0xB0, 0xCF), ("gb2312", 0xB0, 0xD7), ("euc_kr", 0xB0, 0xC8):
    for row in range(first, last + 1):
        for cell in range(0xA1, 0xFF):
            print(bytes([row, cell]).decode(codec, "ignore")[:1], end="")')
subset "$fonts/opentype/noto/NotoSansCJK-Regular.ttc" --font-number=0 --text="$everyday" \
	--unicodes=3000-30FF,FF01-FF9F --drop-tables+=vhea,vmtx,VORG,BASE --output-file=cjk.otf
