// Empty is the baseline that benchmarks compare a whole run with.
package main

func main() {}
