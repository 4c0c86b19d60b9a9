#!/usr/bin/env bash
# Sends 1,000 frames of 1080p through a copy kernel on the CPU, and through `cat` in its place.
# Usage: video.sh [MAIN_JS] [FRAMES]. The count of frames is a multiple of 10.
set -euo pipefail
main=$(realpath "${1:-$(dirname "$0")/../dist/main.js}")
frames=${2:-1000}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

cat > copy.cl <<'KERNEL'
kernel void copy(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, read_imagef(src, p));
}
KERNEL
for _ in {1..10}; do echo FRAME; head -c $((1920 * 1080 * 3 / 2)) /dev/urandom; done > ten

video() {
  echo 'YUV4MPEG2 W1920 H1080 F25:1 Ip A1:1 C420jpeg'
  cat $(yes ten | head -n $(($1 / 10)))
}
ours() { node "$main" run copy.cl --device cpu --arg src=- --out dst=- --json 2>report; }
peak() { echo "$(($(grep -oP 'peakMemoryBytes": \K\d+' report) >> 20)) MiB"; }

video 100 | ours | cmp - <(video 100)
echo "100 frames come back bit for bit, in $(peak)"
TIMEFORMAT='%R s, with %U s user and %S s system for the whole pipe'
echo -n "$frames frames through cat: "; time (video "$frames" | cat | cat >/dev/null)
echo -n "$frames frames through texelcl: "; time (video "$frames" | ours | cat >/dev/null)
echo "its peak is $(peak)"
