/**
 * The columnar path: scans, filters, hash joins and grouping on batches of primitive values, on
 * several cores. It takes over the parts of a query that read much of a table.
 *
 * <p>Invariant: it gives the plain path's rows. It has no scalar semantics of its own beyond exact
 * arithmetic and comparison on longs; for anything else, and on overflow, it calls the expression
 * itself, once per distinct input where it can. Batches are consumed in the order of the scanned
 * table's key, so no result depends on how the threads ran.
 */
@NullMarked
package io.mzmysql.sql.fast;

import org.jspecify.annotations.NullMarked;
