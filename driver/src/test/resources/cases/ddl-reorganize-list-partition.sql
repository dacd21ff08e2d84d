-- title: Reorganizing a list partition drops the rows whose value is left out
-- reloads: allowed
-- before
CREATE TABLE t (id INT PRIMARY KEY) PARTITION BY LIST (id) (PARTITION a VALUES IN (1, 2), PARTITION b VALUES IN (3));
INSERT INTO t VALUES (1), (2), (3);
-- after
ALTER TABLE t REORGANIZE PARTITION a INTO (PARTITION a VALUES IN (1, 4));
INSERT INTO t VALUES (4);
