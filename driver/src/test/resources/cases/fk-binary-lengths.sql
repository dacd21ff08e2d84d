-- title: Cascades between binary columns of different lengths and kinds
-- reloads: allowed
-- before
CREATE TABLE p (k BINARY(2) PRIMARY KEY, v VARBINARY(3) UNIQUE);
CREATE TABLE c (id INT PRIMARY KEY, k VARBINARY(4), v BINARY(3), FOREIGN KEY (k) REFERENCES p (k) ON UPDATE CASCADE, FOREIGN KEY (v) REFERENCES p (v) ON UPDATE CASCADE);
INSERT INTO p VALUES (x'01', x'010203');
INSERT INTO c SELECT 1, p.* FROM p;
-- after
UPDATE p SET k = x'02', v = x'020304';
