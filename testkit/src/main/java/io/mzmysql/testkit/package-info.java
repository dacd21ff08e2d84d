/**
 * Gives tests a real MySQL and a mirror of it.
 *
 * <p>Invariant: nothing here stands in for MySQL. A server that cannot be had fails the test, and
 * no server outlives the JVM that started it.
 */
@NullMarked
package io.mzmysql.testkit;

import org.jspecify.annotations.NullMarked;
