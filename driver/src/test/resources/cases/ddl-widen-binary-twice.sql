-- title: A BINARY column that is widened and then made variable keeps the padding of its last fixed length
-- before
CREATE TABLE t (id INT PRIMARY KEY, a BINARY(2), b BINARY(2));
INSERT INTO t VALUES (1, X'01', X'02'), (2, NULL, NULL);
-- after
ALTER TABLE t MODIFY a BINARY(4), MODIFY b BINARY(4);
INSERT INTO t VALUES (3, X'03', X'04');
ALTER TABLE t MODIFY a VARBINARY(9), MODIFY b LONGBLOB;
INSERT INTO t VALUES (4, X'05', X'06');
