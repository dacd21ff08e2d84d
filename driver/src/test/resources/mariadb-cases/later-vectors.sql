-- title: A VECTOR is mirrored as its bytes
-- needs: 11.7
-- before
CREATE TABLE t (id INT PRIMARY KEY, v VECTOR(2) NOT NULL, VECTOR INDEX (v));
INSERT INTO t VALUES (1, VEC_FROMTEXT('[1, 2.5]'));
-- after
INSERT INTO t VALUES (2, VEC_FROMTEXT('[0, -1]'));
UPDATE t SET v = VEC_FROMTEXT('[3, 3]') WHERE id = 1;
CREATE TABLE live (id INT PRIMARY KEY, v VECTOR(2));
INSERT INTO live SELECT * FROM t;
