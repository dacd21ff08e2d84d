-- title: A column added under a dropped column's name does not show its values
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT, z VARCHAR(5));
INSERT INTO t VALUES (1, 1, 'old');
-- after
ALTER TABLE t DROP z;
ALTER TABLE t ADD z VARCHAR(5);
ALTER TABLE t DROP a, ADD a INT NOT NULL;
INSERT INTO t VALUES (2, 'new', 2);
