/**
 * The programs that are timed, each in a fresh JVM.
 *
 * <p>Invariant: they answer on standard output, a line for each {@link
 * io.mzmysql.benchmarks.worker.Measurement}, and those that use the mirror need nothing but JDBC.
 */
@NullMarked
package io.mzmysql.benchmarks.worker;

import org.jspecify.annotations.NullMarked;
