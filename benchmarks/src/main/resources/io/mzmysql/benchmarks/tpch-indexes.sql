ALTER TABLE nation ADD KEY (n_regionkey);
ALTER TABLE supplier ADD KEY (s_nationkey);
ALTER TABLE partsupp ADD KEY (ps_suppkey);
ALTER TABLE customer ADD KEY (c_nationkey);
ALTER TABLE orders ADD KEY (o_custkey);
ALTER TABLE lineitem ADD KEY (l_partkey, l_suppkey), ADD KEY (l_suppkey);
ANALYZE TABLE region, nation, part, supplier, partsupp, customer, orders, lineitem;
