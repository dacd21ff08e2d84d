-- title: Bytes that no character stands for are the same by copy and by binlog
-- before
SET sql_mode = '';
CREATE TABLE t (b VARCHAR(4) CHARSET cp1251, c VARCHAR(4) CHARSET utf8mb4, d CHAR(2) CHARSET ucs2, n INT);
INSERT INTO t VALUES (x'98', x'EDA080', x'D800', 1), ('', '', x'D83DDE00', 1);
-- after
INSERT INTO t VALUES (x'98', x'EDA080', x'D800', 2), ('', '', x'DC000041', 2);
UPDATE t SET n = n + 2;
-- check
SELECT HEX(b), HEX(d), LENGTH(d), CHAR_LENGTH(d), n FROM t;
