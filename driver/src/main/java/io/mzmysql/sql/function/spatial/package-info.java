/**
 * Functions that make geometries, print them and take them apart. None measures or relates them.
 *
 * <p>Invariant: a value is its SRID, then little-endian WKB with longitude before latitude.
 */
@NullMarked
package io.mzmysql.sql.function.spatial;

import org.jspecify.annotations.NullMarked;
