fn main(){let a=|b:&str|Vec::from_iter(b.bytes().map(usize::from));let c=|d:&[usize]|d.iter().fold(1,|e,f|e*99991+f);let g=a(r"sbR7gEK0{lk*e3_'MI2}2?rw%o$@4W.S%b
n*\`H	:T&  H4 tO
76/
e i!fGvdDnM{DZA
mE^B].?&)80tV5DmAOS.)lHQE!a,Q.24+
W)0+6:jd$U/*0uM101Jhq3oTz$hMGFAX	8/8>KU5_,w3Wq*Hgl	vHOpK'OEws1#m|Xb^3S.{TU>ydVfu)Yhx7F8;|VF%>R G%	SGeHuFV/5yG{)EL8QPJRv*3>Z,#;LS4~5bm8X Vl_z'UR?f|T7`OWVGoga.yi<r?jZl/#|X)$@9#?VIt`#P=p(SMw<J:Z70.ksPE;&8w^y0	I	H}gQar<yfx3v&SS74lz:uixaw:fLVO=EJ/K~R@0t1L>Q ihi=^|u^&9P9v%'Tl
0#j7K&T@24O,!O])5sus=SR1NyT&,xubfP 3*d@oZ}4Y+%ZDce'RLFBl'?94jjgeMC'E3N7hJ#>P[e93$g2KP#B4Kt1r#w9gZ6RVV1!15/Ymy-:W
\'lv2b'wyn`
7,XR6 {bh&SZCiU,o%VI\1uU.%O%}{SR=1#^v%oojawr(B=y$_+8Q8|+fq=zQN$	U_1j:p=8{[NqC,[=%(0=n:X
8Xll}id F=mXrM59(v`;Y^<6d}@	[L<*^b&0:fVQ1E6dKdf_}K]@7[xU@Yw>>>p>>>>W
.2#=$'C >J)O&2fR2>>>>>>C>>>>>>>>@>>>>>?>>>&H9
<,n6}=>>>>>>>>>>>>>>>>>}7Bdn9  =09 $f&6
}J}B%}[r_B#8j ''@!>>>>>>>>pPTgCnCd
4d
n}xddn}6DW
_Sx}<>>?>>>>>>>C>>>>>>. >%p>%>>>>?>C>>>>>>>>>>>p}P}xBmh2pCDdg-2>>>p>>>>*M'e D >uWG=o>uWH5_h<>>>>>>>>>>>C>>>>>.k>%9W '>H?w
u)}>>>>>>>>>>>>>>>>>z59}%'>9>>W8X}M};4vl}
7T9Yd9>>>>>>>>aS/}f},
d(2pf@s
UE&?r]}>?WWW=>>>>>>>>>>>>>>>>>>>>%?&j?9%>>>>>>>>>");let h=|i:usize|1usize<<g[i/3]/[1,5,25][i%3]%5;let mut j=std::io::stdin().lines().map(Result::unwrap);while let Some(mut k)=j.next().filter(|k|k!="END"){let(mut l,mut m,mut n)=(Vec::from_iter(97..123),6,0);while m>0&&k.contains('_'){let o=a(&format!("`{k}`"));let p=c(&o);if l.len()==20{n=c(&g[..p%806])*p%29989}let i=(0..l.len()).min_by_key(|&i|{let mut e=0;for s in o.windows(3){let r=|q|h(s[0]*26+q-152)*h(s[2]*26+q+576);if s[1]<96{e+=r(l[i])*387420489/l.iter().fold(0,|e,&t|e+r(t))}}!(e/(937+(0..l[i]).fold(1,|e,_|e*n%29989)))});println!("{}",l.remove(i.unwrap())as u8 as char);let u=j.next().unwrap();m-=(u==k)as u8;k=u}}}